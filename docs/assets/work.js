// A reader's work as a whole: in one file, and put aside when something replaces it.

import * as storage from "./storage.js";
import { WIDGET_FORMAT } from "./widget.js";

const FORMAT = 1;
const KIND = "goosekit work";
export const MAX_MEGABYTES = 20;
const ASIDE = "aside:"; // no page's address begins so
const KEPT_ASIDE = 5;

export class Refusal extends Error {}

const workKeys = (page) => storage.keys(page).filter((key) => !key.startsWith(ASIDE));
const workOn = (page) => Object.fromEntries(workKeys(page).map((key) => [key, storage.read(key)]));
const checkOf = (work) => storage.fingerprint(JSON.stringify(Object.entries(work).sort()));
export const hasWork = (page = "") => workKeys(page).length > 0;

export function workFile() {
  const work = workOn("");
  return JSON.stringify({ kind: KIND, format: FORMAT, check: checkOf(work), work }, null, 1);
}

/** An editor or a mail program may have saved it again, in its own way. */
function decode(bytes) {
  const littleEnd = bytes[0] === 0xff || bytes[1] === 0;
  const bigEnd = bytes[0] === 0xfe || bytes[0] === 0;
  return new TextDecoder(littleEnd ? "utf-16le" : bigEnd ? "utf-16be" : "utf-8").decode(bytes);
}

function parsed(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/** The work in a file, once all of it is known to be sound. */
export async function workIn(file) {
  if (file.size > MAX_MEGABYTES * 2 ** 20) throw new Refusal(`It is larger than the limit of ${MAX_MEGABYTES} MB.`);
  const text = decode(new Uint8Array(await file.arrayBuffer()));
  const { format, check, work } = parsed(text);
  const newer = new Refusal("A newer goosekit saved it. Open it on the site where it was made.");
  const damaged = new Refusal("It is damaged or cut short. Save it again from the other device.");
  if (!text.includes(KIND)) throw new Refusal("It is not a file of work from this site.");
  if (format > FORMAT) throw newer;
  if (format !== FORMAT || !work || check !== checkOf(work)) throw damaged;
  for (const [key, value] of Object.entries(work)) {
    if (typeof value !== "string" || key.startsWith(ASIDE)) throw damaged;
    if (parsed(value).format > WIDGET_FORMAT && !key.includes(" unreadable ")) throw newer;
  }
  return work;
}

function put(page, work) {
  for (const key of workKeys(page)) if (!(key in work)) storage.remove(key);
  for (const [key, text] of Object.entries(work)) storage.write(key, text);
  return Object.keys(work).every(storage.isSaved);
}

/** Replace the work on one page, or on all if `page` is empty. What was there is put aside. */
export function replace(page, work, why) {
  const [before, aside] = [workOn(page), ASIDE + storage.stamp()];
  if (hasWork(page) && checkOf(before) !== checkOf(work)) {
    storage.write(aside, JSON.stringify({ format: FORMAT, page, why, time: Date.now(), work: before }));
  }
  if (!storage.isSaved(aside) || !put(page, work)) {
    storage.remove(aside);
    put(page, before);
    throw new Refusal("This browser’s storage is blocked or full.");
  }
  for (const old of storage.keys(ASIDE).slice(0, -KEPT_ASIDE)) storage.remove(old);
}

/** What can be brought back, newest first. */
export function putAside() {
  const found = storage.keys(ASIDE).map((key) => ({ ...parsed(storage.read(key)), key }));
  return found.filter(({ work }) => work).reverse();
}

export function bringBack({ key, page, work }) {
  const text = storage.read(key);
  if (text === null) return; // another tab has done it
  storage.remove(key); // to make room
  try {
    replace(page, work, "back");
  } catch (error) {
    storage.write(key, text);
    throw error;
  }
}

/** For the next pupil on a shared device: nothing is put aside. */
export function erase(page = "") {
  for (const key of storage.keys(page)) storage.remove(key);
}
