import { ownHeartbeat, serve } from "../src/host/threads.js";
import { loadGame } from "../src/plugins/registry.js";
import { ExploreService } from "../src/tools/explore/service.js";

serve(new ExploreService(loadGame, ownHeartbeat));
