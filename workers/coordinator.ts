import { CoordinatorService } from "../src/engine/session/coordinator-service.js";
import { TEXT_FORMAT_GAME } from "../src/games/index.js";
import { nodeHost } from "../src/host/node.js";
import { ownBeacon, serve } from "../src/host/threads.js";
import { loadGame } from "../src/registry/registry.js";

serve(new CoordinatorService(nodeHost, loadGame, ownBeacon));
// The thread would stand idle while the scenario is read, so it loads the game that most scenarios are of.
void loadGame({ game: TEXT_FORMAT_GAME, load: [] });
