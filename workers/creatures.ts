import { CreatureService } from "../src/engine/threads/creature-service.js";
import { ownBeacon, serve } from "../src/host/threads.js";
import { loadGame } from "../src/registry/registry.js";

serve(new CreatureService(loadGame, ownBeacon));
