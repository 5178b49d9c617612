import { CreatureService } from "../src/engine/threads/creature-service.js";
import { serve } from "../src/engine/threads/thread.js";
import { loadGame } from "../src/registry/registry.js";

serve(new CreatureService(loadGame));
