import { CheckService } from "../src/check/service.js";
import { serve } from "../src/engine/threads/thread.js";
import { loadGame } from "../src/registry/registry.js";

serve(new CheckService(loadGame));
