import type { Action, ControlGroup, Token } from "../../../core/scene.js";
import { legal, objection } from "../rules/allowed.js";
import {
  ABANDON,
  DROP,
  intentOf,
  LEAD,
  LOCK,
  PASS,
  PICKUP,
  sortOf,
  spell,
  thingOf,
  UNLOCK,
  verbOf,
} from "../rules/intents.js";
import type { World } from "../rules/world.js";
import { farSide, OUTSIDE } from "../setup.js";
import { called, doorCalled, ownName } from "./names.js";

const MOST_ACTIONS_A_BUTTON = 32;
/** By verb. */
const LABELS = ["Wait", "Go through", "Pick up", "Drop", "Unlock", "Lock", "Lead", "Abandon"];

/** The moves that a scene offers to click on. A spectator is offered none, and nor is a player whose game is over. */
export class Offers {
  readonly isPlaying: boolean;
  private readonly here: number;

  constructor(
    private readonly world: World,
    forPlayer: boolean,
  ) {
    const { setup, told } = world;
    this.here = told.seen.room[setup.player];
    this.isPlaying = forPlayer && this.here !== OUTSIDE && told.seen.caught < setup.lives;
  }

  waiting(): Action[] {
    return this.isPlaying ? [{ label: "Wait", command: "wait" }] : [];
  }

  allowed(thing: number, ...verbs: number[]): Action[] {
    const { setup, told } = this.world;
    const isAllowed = (verb: number): boolean =>
      this.isPlaying && objection(setup, told.seen, setup.player, intentOf(verb, thing)) === undefined;
    return verbs.filter(isAllowed).map((verb) => this.action(verb, thing));
  }

  /** What can be done with a thing or else, if it is at hand, the first verb, for the rules to refuse in words. */
  at(thing: number, isAtHand: boolean, ...verbs: number[]): Pick<Token, "actions" | "attempt"> {
    const actions = this.allowed(thing, ...verbs);
    if (actions.length > 0) return { actions };
    return this.isPlaying && isAtHand ? { attempt: this.action(verbs[0], thing) } : {};
  }

  goThrough(door: number): Action {
    const { setup } = this.world;
    const action = this.action(PASS, door);
    const far = door === setup.exit ? this.here : farSide(setup, door, this.here);
    return far === this.here ? action : { ...action, label: `Go to ${called(setup, "room", far)}` };
  }

  controls(): ControlGroup[] {
    const intents = this.isPlaying ? legal(this.world, this.world.setup.player) : [];
    const button = (face: string, verb: number): ControlGroup["buttons"][number] => {
      const things = intents
        .filter((intent) => verbOf(intent) === verb)
        .slice(0, MOST_ACTIONS_A_BUTTON)
        .map(thingOf);
      return {
        face,
        actions: things.map((thing) => (verb === PASS ? this.goThrough(thing) : this.action(verb, thing))),
      };
    };
    return [
      { title: "Move", buttons: [button("Go", PASS), { face: "Wait", actions: this.waiting() }] },
      { title: "Keys", buttons: [button("Take", PICKUP), button("Drop", DROP)] },
      { title: "Doors", buttons: [button("Unlock", UNLOCK), button("Lock", LOCK)] },
      { title: "Escapees", buttons: [button("Lead", LEAD), button("Leave", ABANDON)] },
    ];
  }

  /** A map shows no numbers, so a door with no name goes by the room behind it. */
  private door(door: number): string {
    const { setup } = this.world;
    const far = farSide(setup, door, this.here);
    const isPlain = ownName(setup, "door", door) === "" && door !== setup.exit && far !== this.here;
    return isPlain ? `the door to ${called(setup, "room", far)}` : doorCalled(setup, door);
  }

  private action(verb: number, thing: number): Action {
    const { setup } = this.world;
    const label = `${LABELS[verb]} ${sortOf(verb) === "door" ? this.door(thing) : called(setup, sortOf(verb), thing)}`;
    return { label, command: spell(intentOf(verb, thing)) };
  }
}
