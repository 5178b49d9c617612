import { ownHeartbeat, serve } from "../src/host/threads.js";
import { loadGame } from "../src/plugins/registry.js";
import { muteOutput } from "../src/plugins/user-output.js";
import { CheckService } from "../src/tools/check/service.js";

serve(new CheckService(loadGame, ownHeartbeat, muteOutput));
