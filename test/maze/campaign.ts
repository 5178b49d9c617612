/**
 * The campaign, with each level's way out as its rooms describe it. "after ROOM" waits until footsteps have come to that
 * room and gone again. `shortest` is what `check` proves.
 */
export const CAMPAIGN = [
  {
    name: "tutorial",
    shortest: 12,
    told: `take rusty key, unlock cell door, go corridor, go dormitory, lead Mara, go corridor, go guardroom, drop rusty key,
      take brass key, go porch, unlock front door, go out`,
  },
  {
    name: "nightwatch",
    shortest: 12,
    told: `after west corridor, go west corridor, go long corridor, go linen room, after long corridor, wait,
      after long corridor, after long corridor, go long corridor, go east corridor, go tool store, take black key,
      after east corridor, go east corridor, go long corridor, go west corridor, go scullery, unlock postern, go out`,
  },
  {
    name: "gatehouse",
    shortest: 17,
    told: `go cellar, go smithy, take iron key, go cellar, go stair, go landing, after hall, after hall, go hall,
      lock iron door, drop iron key, go passage, go strongroom, take small key, go passage, go hall, go porch,
      unlock wicket, go out`,
  },
  {
    name: "keyroom",
    shortest: 20,
    told: `go key room, take white key, take blue key, unlock white door, go pantry, drop white key, take green key,
      go key room, go passage, after gallery, go gallery, go lobby, unlock blue door, go chapel, drop blue key,
      take gold key, go lobby, unlock green door, go garden, unlock garden gate, go out`,
  },
  {
    name: "shadows",
    shortest: 20,
    told: `go landing, go day room, lead Silas, go dispensary, go ward, abandon Silas, lead Mara, go dispensary,
      go day room, go west hall, go west stair, take long key, go west hall, go day room, abandon Mara, lead Silas,
      go east hall, go lodge, unlock east gate, go out`,
  },
  {
    name: "uprising",
    shortest: 21,
    told: `after wing, after wing, go wing, go stairs, go kitchen, lead Jonas, go stairs, go wing, go landing, go sickbay,
      lead Mara, go landing, go wing, go stairs, go mess, go laundry, take great key, lead Old Tom, go mess, go yard,
      go lodge, unlock great gate, go out`,
  },
  {
    name: "cloister",
    shortest: 12,
    told: `go west walk, go yew corner, go west walk, go ivy corner, go north walk, go sunny corner, go east walk, take beadle's key,
      go dark corner, go south walk, go yew corner, go west walk, go ivy corner, go north walk, unlock north gate, go out`,
  },
  {
    name: "decoy",
    shortest: 23,
    told: `go wing, lead Mara, go office, take steel key, go wing, abandon Mara, unlock steel door, go solitary, lead Silas,
      go wing, go hall, go chapel, wait, wait, abandon Silas, go hall, go wing, lead Mara, go hall, go yard, go lodge,
      drop steel key, take porter's key, unlock sally port, go out`,
  },
  {
    name: "alarm",
    shortest: 12,
    told: `go garden, go shed, take tower key, go garden, unlock tower door, lock tower door, go orchard, go yard, go lodge,
      take great key, unlock moor gate, go out`,
  },
  {
    name: "turnabout",
    shortest: 19,
    told: `take east key, go yard, go pump house, go yard, go forge, go east porch, go hall, lock east door, drop east key,
      take west key, lock west door, go crypt stair, go crypt, drop west key, take green key, go crypt stair,
      go boathouse, unlock water gate, go out`,
  },
  {
    name: "breakout",
    shortest: 19,
    told: `go cellar, lead Silas, take tower key, go cell, go garden, unlock tower door, lock tower door, abandon Silas,
      go orchard, lead Mara, go yard, go lodge, drop tower key, take iron key, lock iron door, go armoury, drop iron key,
      take bright key, go lodge, go archway, unlock last gate, go out`,
  },
].map(({ told, ...level }) => ({ ...level, told: told.split(/,\s+/) }));

/** Plays the steps in a maze from `playing`, and returns them as plain commands. */
export function listenAndPlay(maze, steps) {
  const hears = (room) => maze.narrate("player").includes(`to the ${room} (you hear footsteps)`);
  const commands = [];
  const type = (command) => {
    maze.type(command);
    commands.push(command);
  };
  for (const step of steps) {
    const room = /^after (.*)/.exec(step)?.[1];
    if (room === undefined) type(step);
    for (const wanted of room === undefined ? [] : [true, false]) while (hears(room) !== wanted) type("wait");
  }
  return commands;
}
