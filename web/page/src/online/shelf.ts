// The rooms that this browser keeps.

import { ask, viewOf } from "../engine";
import { forget, readRecord, readText, writeRecord, writeText } from "../storage";
import type { RoomAnswer, RoomStatus, View } from "../types";

export const ONLINE_GAME = "chinese-checkers";
const ROOM_FORMAT = "bestreply-room";
const SUMMARY_FORMAT = "bestreply-room-summary";
/** Of those finished or only watched. Browsers give a site about 5 MB, and a game takes up to 1. */
const SPARE_ROOMS_KEPT = 3;

export interface StoredRoom {
  seed: string;
  log: string[];
}

/** What the list of games needs to know, without checking a log's signatures again. */
export interface Summary {
  others: string[];
  moves: number;
  hasSeat: boolean;
  isOver: boolean;
}

export const lineOf = ({ seats, moves }: RoomStatus) => ({
  game: ONLINE_GAME,
  position: `start${seats.length}`,
  moves,
});

export function summarize({ status, attendees }: RoomAnswer, view?: View): Summary {
  const isSeated = attendees.some(({ isMe, seat }) => isMe && (!view || seat !== null));
  return {
    others: attendees.filter(({ isMe }) => !isMe).map(({ name }) => name),
    moves: status.moves.length,
    hasSeat: status.isHost || isSeated,
    isOver: status.phase === "void" || Boolean(view?.isOver),
  };
}

export const readRoom = (invitation: string): StoredRoom | null =>
  readRecord(`room.${invitation}`, ROOM_FORMAT);

/** Without a summary, one is worked out when it is next needed. */
export function writeRoom(invitation: string, room: StoredRoom, summary?: Summary): void {
  writeRecord(`room.${invitation}`, ROOM_FORMAT, room);
  if (summary) writeRecord(`summary.${invitation}`, SUMMARY_FORMAT, summary);
  else forget(`summary.${invitation}`);
}

/** Gives nothing for a room that is not there, or cannot be read. No room may be open. */
export function summaryOf(invitation: string): Summary | undefined {
  try {
    const known = readRecord<Summary>(`summary.${invitation}`, SUMMARY_FORMAT);
    const room = known ? null : readRoom(invitation);
    if (!room) return known ?? undefined;
    ask({ room: { enter: { invitation, seed: room.seed } } });
    const answer = ask<RoomAnswer>({ room: { receive: room.log } });
    const isPlaying = answer.status.phase === "playing";
    const summary = summarize(answer, isPlaying ? viewOf(lineOf(answer.status)) : undefined);
    writeRecord(`summary.${invitation}`, SUMMARY_FORMAT, summary);
    return summary;
  } catch {
    return undefined;
  }
}

/** The invitations, with the latest opened first. */
const invitations = (): string[] => (readText("rooms") ?? "").split(" ").filter(Boolean);

const isUnfinished = ({ hasSeat, isOver }: Summary): boolean => hasSeat && !isOver;

export function unfinishedRooms(): [invitation: string, summary: Summary][] {
  return invitations().flatMap((invitation) => {
    const summary = summaryOf(invitation);
    return summary && isUnfinished(summary) ? [[invitation, summary]] : [];
  });
}

export function forgetRoom(invitation: string): void {
  forget(`room.${invitation}`);
  forget(`summary.${invitation}`);
  const others = invitations().filter((other) => other !== invitation);
  writeText("rooms", others.join(" "));
}

/** Puts a room first, and makes space. A seat in an unfinished game is never given up for it. */
export function remember(invitation: string): void {
  const others = invitations().filter((other) => other !== invitation);
  const isSpare = (other: string): boolean => {
    const summary = summaryOf(other);
    return summary ? !isUnfinished(summary) : readText(`room.${other}`) === null;
  };
  writeText("rooms", [invitation, ...others].join(" "));
  others.filter(isSpare).slice(SPARE_ROOMS_KEPT).forEach(forgetRoom);
}
