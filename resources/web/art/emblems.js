/** @file An emblem for each character. */

/** @import { CharacterView } from "../common/types.js" */
import { outline } from "./icons.js";

/** By rank. A home-made character takes the first of its rank. */
const EMBLEMS = [
  {
    Assassin: "M12 23l3-14H9zM6 9h12M12 9V3M10 2h4",
    Witch: "M2 19c6 3 14 3 20 0M6 19L11 4l6 2-4 1 5 12M8 15h8",
    Magistrate: "M9 8l6-6 6 6-6 6zM12 11l-9 9M13 21h9",
  },
  {
    Thief: "M2 9c6-3 14-3 20 0 0 9-7 9-10 5-3 4-10 4-10-5zM6 11l3 1M18 11l-3 1",
    Spy: "M9 11a5 5 0 1 1 6 0l2 10H7z",
    Blackmailer: "M3 6h18v13H3zM3 6l9 8 9-8",
  },
  {
    Magician: "M3 21L14 10M17 2l1 4 4 1-4 1-1 4-1-4-4-1 4-1zM6 4v4M4 6h4M19 16v4M17 18h4",
    Wizard: "M20 16A9 9 0 1 1 10 3a9 9 0 0 0 10 13zM18 3v6M15 6h6",
    Seer: "M8 17a8 8 0 1 1 8 0l2 5H6zM8 17h8M9 9q1-3 4-3",
  },
  {
    King: "M4 20L3 7l5 5 4-8 4 8 5-5-1 13zM4 16h16",
    Patrician: "M4 3h16v4H4zM7 7v11M12 7v11M17 7v11M4 18h16v3H4z",
    Emperor: "M12 8a7 7 0 1 0 0 14 7 7 0 0 0 0-14V1M9 4h6M5 15h14M12 8v7",
  },
  {
    Bishop: "M12 2c6 4 9 9 6 19H6C3 11 6 6 12 2zM12 9v8M9 12h6",
    Abbot: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14",
    Cardinal: "M6 3h12c0 7-2 10-6 10S6 10 6 3zM12 13v8M7 21h10",
  },
  {
    Merchant: "M12 3v18M7 21h10M5 7h14M5 7l-3 7c2 2 4 2 6 0zM19 7l-3 7c2 2 4 2 6 0z",
    Alchemist: "M9 3h6M10 3v6L4 20l1 1h14l1-1-6-11V3M7 15h10",
    Trader: "M8 3h8l-2 4c8 6 8 14-2 14S2 13 10 7zM9 7h6M12 12v5",
  },
  {
    Architect: "M12 2v3L5 22M12 5l7 17M4 13c4 4 12 4 16 0",
    Navigator: "M12 7a2 2 0 1 0-.1 0v15M8 11h8M4 14c0 10 16 10 16 0",
    Scholar: "M3 22L14 10M7 17C6 8 13 3 21 3c0 8-5 14-14 14z",
  },
  {
    Warlord: "M3 3l15 15M21 3L6 18M14 20l6-6M10 20l-6-6M18 18l3 3M6 18l-3 3",
    Marshal: "M5 22V2M5 4h15l-4 5 4 5H5",
    Diplomat: "M4 8h16l-5-5M20 16H4l5 5",
  },
  {
    Queen: "M7 4h10l5 6-10 11L2 10zM2 10h20M9 10l3 11 3-11",
    Artist: "M12 3C0 3 0 21 12 21c4 0-1-6 4-6 8 0 7-12-4-12zM8 9h.1M13 7h.1M17 10h.1M7 14h.1",
    "Tax Collector": "M3 11c0-8 18-8 18 0v9H3zM3 12h18M12 10v5",
  },
].map((ofARank) => Object.entries(ofARank));

/**
 * @param {CharacterView} role
 * @returns {SVGElement}
 */
export function emblem({ rank, name }) {
  const ofTheRank = EMBLEMS[rank - 1];
  const [, path] = ofTheRank.find(([known]) => known === name) ?? ofTheRank[0];
  return outline(path);
}
