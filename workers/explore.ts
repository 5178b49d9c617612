import { ExploreService } from "../src/explore/service.js";
import { ownBeacon, serve } from "../src/host/threads.js";
import { loadGame } from "../src/registry/registry.js";

serve(new ExploreService(loadGame, ownBeacon));
