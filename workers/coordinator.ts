import { CoordinatorService } from "../src/engine/session/coordinator-service.js";
import { nodeHost } from "../src/host/node.js";
import { ownBeacon, serve } from "../src/host/threads.js";
import { loadGame } from "../src/registry/registry.js";

serve(new CoordinatorService(nodeHost, loadGame, ownBeacon));
