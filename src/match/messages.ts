// What viewers learn of the messages that creatures send, in data, in words and on the map.
import { NOBODY } from "../core/behaviour.js";
import type { KnownMessage, SentMessage } from "../core/messages.js";
import type { Scene, Signal } from "../core/scene.js";
import { NOWHERE } from "../core/space.js";
import { capitalised, counted, quote } from "../core/words.js";
import { alphabetical } from "../engine/behaviours/words.js";
import type { Run } from "../engine/run.js";

/** A word that is sent more often than this in a tick is only counted. */
const MAX_TOLD_A_WORD = 4;
const MAX_SIGNALS = 1000;
/** Of a message to more hearers than this, only the sender is marked. */
const MAX_HEARERS_DRAWN = 24;

/** All of the last tick's messages. */
export function allMessages({ messenger }: Run): KnownMessage[] {
  return messenger.sent.map(({ word, sender, to, place, hearers }) => ({ word, sender, to, place, hearers }));
}

/** Those that reach one creature: each word once, from the lowest-numbered sender, as its machine would get them. */
export function messagesFor({ messenger }: Run, creature: number): KnownMessage[] {
  const heard = messenger.sent
    .filter(({ hearers }) => hearers.includes(creature))
    .sort((one, other) => one.sender - other.sender);
  const firstOf = (word: string): SentMessage => heard.find((message) => message.word === word) as SentMessage;
  return alphabetical(heard.map(({ word }) => word)).map((word) => asHeard(firstOf(word), creature));
}

/** Where sound comes through links, the link is all that a person can tell. With none, a call is from the same place. */
function asHeard({ word, sender, to, place, hearers, through }: SentMessage, hearer: number): KnownMessage {
  if (through === undefined) return { word, sender, place };
  const link = through[hearers.indexOf(hearer)];
  if (link >= 0) return { word, through: link };
  return to === undefined && sender !== NOBODY ? { word, place } : { word };
}

/** Lines of prose for a hearer, or for a spectator if that is `NOBODY`. */
export function tellMessages(run: Run, messages: readonly KnownMessage[], hearer: number): string[] {
  return alphabetical(messages.map(({ word }) => word)).flatMap((word) => {
    const alike = messages.filter((message) => message.word === word);
    if (alike.length > MAX_TOLD_A_WORD) return `${quote(word)} is sent ${counted(alike.length, "time")}.`;
    return alike.map((one) => run.game.telling.message?.(run.world, one, hearer) ?? plainLine(run, one, hearer));
  });
}

function plainLine({ cast }: Run, { word, sender = NOBODY, to = NOBODY }: KnownMessage, hearer: number): string {
  if (hearer !== NOBODY) return `You hear ${quote(word)}${sender === NOBODY ? "" : ` from ${cast.name(sender)}`}.`;
  const deed = sender === NOBODY ? "The rules send" : `${capitalised(cast.name(sender))} sends`;
  return `${deed} ${quote(word)}${to === NOBODY ? "" : ` to ${cast.name(to)}`}.`;
}

/** Each goes from where it was sent to where its hearers now are, as far as the scene shows them. */
export function signalsIn(scene: Scene, run: Run, messages: readonly KnownMessage[], own: number): Signal[] {
  const shown = new Map(scene.tokens.map(({ creature, place }) => [creature, place]));
  const placeOf = (creature: number): number =>
    shown.get(creature) ?? (scene.raster && run.exists(creature) ? run.messenger.placeOf(creature) : NOWHERE);
  return messages.slice(0, MAX_SIGNALS).flatMap((message): Signal[] => {
    const { word, sender = NOBODY, place = NOWHERE, through, hearers = [own] } = message;
    if (through !== undefined) return [{ word, link: through, towards: [] }];
    const from = place === NOWHERE ? (shown.get(sender) ?? NOWHERE) : place;
    const reached = hearers.length > MAX_HEARERS_DRAWN ? [] : [...new Set(hearers.map(placeOf))];
    const towards = reached.filter((there) => there !== NOWHERE && there !== from);
    return from === NOWHERE ? [] : [{ word, place: from, towards }];
  });
}
