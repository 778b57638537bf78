/** @file What you hold: your characters, your districts, and what you have seen of other hands. */

/** @import { Child } from "../common/dom.js" */
/** @import { View } from "./targets.js" */
import { icon } from "../art/icons.js";
import { h } from "../common/dom.js";
import { plural, spokenAs } from "../common/text.js";
import { cardButtons, characterCard } from "./cards.js";
import { tappable } from "./targets.js";

/**
 * @param {View} view
 * @returns {Child}
 */
export function hand(view) {
  const { players, turn_seat, turn_rank } = view.position;
  const own = view.you === null ? null : players[view.you];
  if (!own?.hand) return null;
  const played = turn_seat === view.you && view.awaited !== null ? turn_rank : 0;
  const ranks = [...new Set([...own.ranks, played])].filter(Boolean);
  const seen = players.flatMap((player) => player.seen).length;
  const cards = own.hand.map(({ card }) => card);
  return [
    ranks.map((rank) => ownCharacter(view, rank, ranks.length > 1 && rank === played)),
    cardButtons(view, "hand", cards),
    seen > 0 &&
      h(
        "button.seen",
        tappable(view, { kind: "seen" }),
        icon("eye"),
        `${plural(seen, "card")} seen`,
      ),
    !cards.length && h("p.muted", {}, "You hold no cards."),
  ];
}

/**
 * @param {View} view
 * @param {number} rank
 * @param {boolean} isPlayed Whether it is the one of several whose turn this is.
 * @returns {HTMLElement}
 */
function ownCharacter(view, rank, isPlayed) {
  const role = view.info.cast[rank - 1];
  const note = view.position.killed === rank ? "killed" : isPlayed ? "playing" : "";
  return h(
    "button.own-character",
    { ...tappable(view, { kind: "rank", rank }, []), "data-note": note || null },
    spokenAs(
      `Your character: ${rank} ${role.name}. ${note}`,
      characterCard(role, note === "killed" && h("span.character-note", {}, note)),
    ),
  );
}
