import { CheckService } from "../src/check/service.js";
import { ownBeacon, serve } from "../src/host/threads.js";
import { loadGame } from "../src/registry/registry.js";

serve(new CheckService(loadGame, ownBeacon));
