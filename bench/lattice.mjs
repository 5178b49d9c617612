/**
 * A maze in lab format: rooms in a square lattice, each the home of one creature, escapees and guards by turns. The PC
 * is shut in a room of its own, so that nothing but the tick limit ends a run. `shuffled` lists the creatures at random.
 */
export function lattice(rooms, shuffled = false) {
  const side = Math.ceil(Math.sqrt(rooms));
  const cell = rooms;
  const doors = ["0 -1 1"];
  for (let room = 0; room < rooms; room++) {
    if ((room + 1) % side !== 0 && room + 1 < rooms) doors.push(`${room} ${room + 1} 1`);
    if (room + side < rooms) doors.push(`${room} ${room + side} 1`);
  }
  // The same world either way: the creature of each room, and whom it guards, only stand elsewhere in the list.
  const homes = Array.from({ length: rooms }, (_, room) => room);
  if (shuffled) shuffle(homes);
  const idOf = new Int32Array(rooms);
  for (const [index, room] of homes.entries()) idOf[room] = index + 1;
  const creatures = [
    `${cell} 0 0`,
    ...homes.map((room) => `${room} ${room % 2 === 0 ? "1 0" : `2 ${idOf[room - 1]}`}`),
  ];
  return [`${rooms + 1} ${doors.length} 0 ${creatures.length}`, ...doors, ...creatures, "1 1", "0", ""].join("\n");
}

function shuffle(items) {
  let state = 1;
  for (let last = items.length - 1; last > 0; last--) {
    state = (state * 48271) % 2147483647;
    const other = state % (last + 1);
    [items[last], items[other]] = [items[other], items[last]];
  }
}
