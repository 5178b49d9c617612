/**
 * A maze in lab format: rooms in a square lattice, each the home of one creature, escapees and guards by turns. The PC
 * is shut in a room of its own, so that nothing but the tick limit ends a run.
 */
export function lattice(rooms) {
  const side = Math.ceil(Math.sqrt(rooms));
  const cell = rooms;
  const doors = ["0 -1 1"];
  for (let room = 0; room < rooms; room++) {
    if ((room + 1) % side !== 0 && room + 1 < rooms) doors.push(`${room} ${room + 1} 1`);
    if (room + side < rooms) doors.push(`${room} ${room + side} 1`);
  }
  const creatures = [`${cell} 0 0`];
  for (let room = 0; room < rooms; room++) creatures.push(room % 2 === 0 ? `${room} 1 0` : `${room} 2 ${room}`);
  return [`${rooms + 1} ${doors.length} 0 ${creatures.length}`, ...doors, ...creatures, "1 1", "0", ""].join("\n");
}
