// The thread on which users' code is audited.
import { AuditService } from "../src/audit/service.js";
import { ownBeacon, serve } from "../src/host/threads.js";

serve(new AuditService(ownBeacon));
