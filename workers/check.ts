import { ownHeartbeat, serve } from "../src/host/threads.js";
import { loadGame } from "../src/plugins/registry.js";
import { CheckService } from "../src/tools/check/service.js";

serve(new CheckService(loadGame, ownHeartbeat));
