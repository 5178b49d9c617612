// Loads users' files under the watchdog, before the main thread risks it.
import { serve } from "../src/host/threads.js";
import { gameNames } from "../src/plugins/registry.js";

serve(gameNames);
