// The thread on which users' code is audited.

import { ownHeartbeat, serve } from "../src/host/threads.js";
import { AuditService } from "../src/plugins/audit/service.js";

serve(new AuditService(ownHeartbeat));
