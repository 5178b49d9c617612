import { CoordinatorService } from "../src/engine/live/coordinator-service.js";
import { serve } from "../src/engine/threads/thread.js";
import { loadGame } from "../src/registry/registry.js";

serve(new CoordinatorService(loadGame));
