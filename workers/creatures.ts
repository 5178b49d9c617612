// A creature worker's thread. In each round it takes the read lock, and has each of its creatures decide: what the
// creature senses goes to its xstate machine, and the state that the machine is then in names its move.
//
// Each thread builds the machines for itself, from its game. src/games/maze/behaviours/guard.ts has some to read.
import { CreatureWorker } from "../src/engine/threads/creature-worker.js";
import { ownHeartbeat, serve } from "../src/host/threads.js";
import { loadGame } from "../src/plugins/registry.js";

serve(new CreatureWorker(loadGame, ownHeartbeat));
