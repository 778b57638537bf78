/**
 * @file How the table looks between two updates. Each event moves what it names, and the next
 * update then puts the true position in its place, so nothing here decides anything.
 */

/** @import { EventView, Player, Position } from "../common/types.js" */

/**
 * @param {Position} before
 * @param {EventView} event
 * @param {Position} coming The position after all of this update's events.
 * @returns {Position}
 */
export function after(before, event, coming) {
  const position = structuredClone(before);
  applyToTrack(position, event, coming);
  if (event.seat !== null) {
    const other = event.other === null ? null : position.players[event.other];
    applyToPlayers(position.players[event.seat], other, event);
  }
  return position;
}

/**
 * @param {Position} position
 * @param {EventView} event
 * @param {Position} coming
 * @returns {void}
 */
function applyToTrack(position, { kind, seat, rank, number }, coming) {
  const ranks = seat === null ? [] : position.players[seat].ranks;
  if (kind === "round") {
    const fresh = { round: number, called: 0, killed: 0, face_up: [], tokens: [], turn_seat: null };
    Object.assign(position, fresh);
    for (const player of position.players) player.ranks = [];
  } else if (kind === "removed_face_up") position.face_up.push(rank);
  else if (kind === "removal_redone") position.face_up = [];
  else if (kind === "call") Object.assign(position, { called: rank, turn_seat: null });
  else if (kind === "silence" || kind === "turn_lost") {
    Object.assign(position, { killed: rank, turn_seat: null });
  } else if (kind === "crown" && seat !== null) position.crown = seat;
  else if (kind === "target" && coming.round === position.round) {
    Object.assign(position, { killed: coming.killed, tokens: coming.tokens });
  }
  position.unanswered =
    kind === "nobody" || kind === "silence" || (kind !== "call" && position.unanswered);
  if (["pick", "reveal", "turn_lost"].includes(kind) && rank && !ranks.includes(rank)) {
    ranks.push(rank);
  }
  if (kind === "pick" || kind === "reveal" || kind === "turn") position.turn_seat = seat;
}

/**
 * @param {Player} player
 * @param {Player | null} other
 * @param {EventView} event
 * @returns {void}
 */
function applyToPlayers(player, other, event) {
  const { kind, number, cards } = event;
  const gold = goldGained(event);
  player.gold = Math.max(player.gold + gold, 0);
  if (other && gold > 0) other.gold = Math.max(other.gold - gold, 0);
  if (kind === "keep" || kind === "draw") player.hand_size += number;
  if (kind === "build") player.hand_size = Math.max(player.hand_size - 1, 0);
  for (const card of cards) {
    const place = other?.city.findIndex((building) => building.card.name === card.name) ?? -1;
    if (other && place >= 0 && (kind === "destroy" || kind === "move_district")) {
      other.city.splice(place, 1);
      other.size -= 1;
    }
    if (kind === "build" || kind === "move_district") {
      player.city.push({ card, cost: card.cost ?? 0, coins: 0, tucked: 0 });
      player.size += 1;
    }
  }
}

/**
 * @param {EventView} event
 * @returns {number} What the event's own seat gains, which is below 0 if it pays.
 */
export function goldGained({ kind, number }) {
  if (["gather_gold", "income", "gain", "transfer", "steal"].includes(kind)) return number;
  return ["pay", "build", "destroy"].includes(kind) ? -number : 0;
}
