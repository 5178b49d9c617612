import { rule } from "../../../core/course.js";
import { playing, type SketchedRule, times, won } from "./sketch.js";

export function keyRules(capacity: number): SketchedRule[] {
  const pile = `ab* ax* ${times(capacity, (n) => `j${n}@a>ab`, " ")} k@a>ax P@a capacity=${capacity}`;
  const pickUp = (count: number): string => times(count, (n) => `pickup j${n}`);
  const leave = "unlock ax, pass ax";
  const twoKeys = "ab* ax* j@a>ab k@a>ax P@a";
  const copies = "ax* j@a>ax k@a>ax P@a";
  return [
    rule(
      "pickup",
      "pickup takes a key that lies in this room.",
      won("here", "The key is carried to its door.", "ab bx* k@a>bx P@a", "pickup k, pass ab, unlock bx, pass bx"),
      playing("distant", "A key in another room is refused.", "ab ax* k@b>ax P@a", `pickup k, ${leave}`),
      playing("only-that-key", "The other key in the room stays lying.", twoKeys, `pickup j, ${leave}`),
      won(
        "twice",
        "A key that is carried no longer lies here, so it is not taken twice.",
        `${twoKeys} capacity=2`,
        `pickup j, pickup j, pickup k, ${leave}`,
      ),
    ),
    rule(
      "capacity",
      "pickup is allowed only while the player carries fewer keys than its capacity.",
      won(
        "last-key",
        "The key that fills the player's hands is taken.",
        pile,
        `${pickUp(capacity - 1)}, pickup k, ${leave}`,
      ),
      playing(
        "one-too-many",
        "One key more than the capacity is refused.",
        pile,
        `${pickUp(capacity)}, pickup k, ${leave}`,
      ),
      playing("zero", "With a capacity of 0, no key can be taken.", "ax* k@a>ax P@a capacity=0", `pickup k, ${leave}`),
      won(
        "after-drop",
        "A refused key stays lying, and dropping another makes room for it.",
        pile,
        `${pickUp(capacity)}, pickup k, drop j1, pickup k, ${leave}`,
      ),
    ),
    rule(
      "drop",
      "drop leaves a key that the player carries lying in this room.",
      playing(
        "gives-up",
        "A dropped key unlocks nothing.",
        "ab bx* k@a>bx P@a",
        "pickup k, drop k, pass ab, unlock bx, pass bx",
      ),
      won(
        "lies-here",
        "It can be picked up where it was dropped.",
        "ab bx* k@a>bx P@a",
        "pickup k, pass ab, drop k, pickup k, unlock bx, pass bx",
      ),
      playing(
        "not-where-found",
        "It no longer lies where it was found.",
        "ab ax* k@a>ax P@a",
        `pickup k, pass ab, drop k, pass ab, pickup k, ${leave}`,
      ),
      playing(
        "not-carried",
        "Dropping a distant key does not fetch it.",
        "ab ax* k@b>ax P@a",
        `drop k, pickup k, ${leave}`,
      ),
      playing(
        "refused-frees-nothing",
        "Dropping a key that is not carried makes no room.",
        `${twoKeys} capacity=1`,
        `pickup j, drop k, pickup k, ${leave}`,
      ),
      won(
        "first-of-two",
        "The key that was taken second is still carried.",
        twoKeys,
        `pickup j, pickup k, drop j, ${leave}`,
      ),
      won(
        "second-of-two",
        "The key that was taken first is still carried.",
        twoKeys,
        `pickup k, pickup j, drop j, ${leave}`,
      ),
    ),
    rule(
      "unlock",
      "unlock opens a locked door of this room if the player carries a key for that door. The key is kept.",
      won("one-copy", "A door has two keys, and one of them opens it.", copies, `pickup j, ${leave}`),
      won("other-copy", "A door has two keys, and the other opens it too.", copies, `pickup k, ${leave}`),
      playing("no-key", "A locked door that has no key stays locked.", "ax* P@a", leave),
      playing("key-lying", "A key that only lies in the room is not enough.", "ax* k@a>ax P@a", leave),
      playing(
        "wrong-key",
        "A key fits one door, and not the one beside it.",
        "ab* ab2* bx k@a>ab P@a",
        "pickup k, unlock ab2, pass ab2, pass bx",
      ),
      playing(
        "distant",
        "A door of another room is refused.",
        "ab bx* k@a>bx P@a",
        "pickup k, unlock bx, pass ab, pass bx",
      ),
      playing(
        "only-that-door",
        "The player has both keys, but unlocks only the other door.",
        "ab* ab2* bx j@a>ab k@a>ab2 P@a",
        "pickup j, pickup k, unlock ab, pass ab2, pass bx",
      ),
      playing("does-not-move", "Unlocking the exit is not going through it.", "ax* k@a>ax P@a", "pickup k, unlock ax"),
      won("unlocked-already", "An unlocked door stays unlocked.", "ax k@a>ax P@a", `pickup k, ${leave}`),
      won(
        "lasts",
        "The door stays unlocked, from both sides and without the key.",
        "ba* ax* j@a>ba k@b>ax P@a",
        `pickup j, unlock ba, drop j, pass ba, pickup k, pass ba, ${leave}`,
      ),
      won(
        "keeps-key",
        "The same key locks the door again, so the player stays by the exit.",
        "ab* ax k@a>ab P@a",
        "pickup k, unlock ab, lock ab, pass ab, pass ax",
      ),
    ),
    rule(
      "lock",
      "lock shuts an unlocked door of this room if the player carries a key for that door. The key is kept.",
      playing("exit", "The exit can be locked.", "ax k@a>ax P@a", "pickup k, lock ax, pass ax"),
      playing(
        "behind",
        "A door is locked from its second room, and bars the way back.",
        "ab ax k@a>ab P@a",
        "pickup k, pass ab, lock ab, drop k, pass ab, pass ax",
      ),
      playing(
        "both-sides",
        "It is locked from the other side too.",
        "ab ab2 ax k@a>ab P@a",
        "pickup k, lock ab, drop k, pass ab2, pass ab, pass ax",
      ),
      won("key-lying", "A key that only lies in the room is not enough.", "ax k@a>ax P@a", "lock ax, pass ax"),
      won("wrong-key", "The key to another door is not enough.", "ab ax k@a>ab P@a", "pickup k, lock ax, pass ax"),
      won("distant", "A door of another room is refused.", "ab bx k@a>bx P@a", "pickup k, lock bx, pass ab, pass bx"),
      playing("locked-already", "A locked door stays locked.", "ax* k@a>ax P@a", "pickup k, lock ax, pass ax"),
      won("keeps-key", "The same key unlocks the door again.", "ax k@a>ax P@a", `pickup k, lock ax, ${leave}`),
    ),
  ];
}
