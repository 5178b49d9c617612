import type { World } from "../rules/world.js";
import { countOf, routeOf, walksRoute } from "../setup.js";
import { huntsFromPost } from "./posts.js";

/**
 * By door: 1 if a guard on its route might ever want to use it, whichever doors are locked. That leaves out the exit,
 * and dead ends that hold no such guard and none of their homes and stops. A hunter may follow its target into those.
 */
export function patrolledDoors({ setup, plan, now, routes }: World): Uint8Array {
  const { doorsStart, doors, beyond } = plan;
  const walkers = routes.guards.filter((guard) => walksRoute(setup, guard));
  const patrolled = new Uint8Array(countOf(setup, "door"));
  if (walkers.length === 0) return patrolled;
  const wanted = new Set(
    walkers.flatMap((guard) => [now.room[guard], setup.creatureHome[guard], ...routeOf(setup, guard)]),
  );
  const degree = new Int32Array(setup.rooms);
  for (let door = 0; door < patrolled.length; door++) {
    if (door === setup.exit || setup.doorFrom[door] === setup.doorTo[door]) continue;
    patrolled[door] = 1;
    degree[setup.doorFrom[door]]++;
    degree[setup.doorTo[door]]++;
  }
  if (walkers.some((guard) => huntsFromPost(setup, guard))) return patrolled;
  const isDeadEnd = (room: number): boolean => degree[room] === 1 && !wanted.has(room);
  const deadEnds = [...degree.keys()].filter(isDeadEnd);
  for (const room of deadEnds) {
    for (let i = doorsStart[room]; i < doorsStart[room + 1]; i++) {
      if (patrolled[doors[i]] === 0) continue;
      patrolled[doors[i]] = 0;
      degree[beyond[i]]--;
      if (isDeadEnd(beyond[i])) deadEnds.push(beyond[i]);
    }
  }
  return patrolled;
}
