import { serve } from "../src/engine/threads/thread.js";
import { loadGame } from "../src/registry/registry.js";
import { ShrinkService } from "../src/stress/faults/shrink-service.js";

serve(new ShrinkService(loadGame));
