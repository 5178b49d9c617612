import { ownHeartbeat, serve } from "../src/host/threads.js";
import { loadGame } from "../src/plugins/registry.js";
import { ShrinkService } from "../src/tools/stress/faults/shrink-service.js";

serve(new ShrinkService(loadGame, ownHeartbeat));
