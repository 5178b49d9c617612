import { ownBeacon, serve } from "../src/host/threads.js";
import { loadGame } from "../src/registry/registry.js";
import { ShrinkService } from "../src/stress/faults/shrink-service.js";

serve(new ShrinkService(loadGame, ownBeacon));
