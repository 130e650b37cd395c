/** Fetches windows of overviews, for many cards in one request. */
import type { Region } from '../../model/graphs/arrays.ts';
import { WINDOW_HEADER_BYTES, type Strides } from '../../model/maps/overview.ts';
import { failureOf, isRefusal, type GraphAddress } from './download.ts';
import { Refusal, type Batching, type Download } from './loader.ts';

export interface OverviewWindow {
  start: number;
  count: number;
  strides: Strides;
  slice?: number;
  region?: Region;
}

const PREFIX = 'overview ';
/** A request is answered whole, so a larger one would keep its first cards waiting. */
const MAX_WINDOWS_AT_ONCE = 16;

/** Returns what stands for a window in the loader, in place of a URL. */
export const overviewKey = ({ url, version }: GraphAddress, window: OverviewWindow): string =>
  PREFIX + JSON.stringify([url, version, window]);

function parseKey(key: string): { workspaceUrl: string; window: object } {
  const [url, , window] = JSON.parse(key.slice(PREFIX.length)) as [string, string, object];
  const [, workspaceUrl, ...ids] = /^(.*\/)files\/([^/]+)\/graphs\/([^/]+)\/$/.exec(url)!;
  const [file_id, graph_id] = ids.map(decodeURIComponent);
  return { workspaceUrl, window: { file_id, graph_id, ...window } };
}

async function downloadAll(keys: string[]): Promise<(Download | Error)[]> {
  const parsed = keys.map(parseKey);
  const response = await fetch(`${parsed[0].workspaceUrl}overviews/`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(parsed.map(({ window }) => window)),
  });
  if (!response.ok) throw await failureOf(response);
  const buffer = await response.arrayBuffer();
  let at = 0;
  return keys.map(() => {
    const [status, length] = new Uint32Array(buffer, at, 2);
    const value = new Uint8Array(buffer, at + WINDOW_HEADER_BYTES, length);
    at += WINDOW_HEADER_BYTES + length;
    if (status === 200) return { value, bytes: length };
    const message = new TextDecoder().decode(value).trim();
    return isRefusal(status) ? new Refusal(message) : new Error(message);
  });
}

export const OVERVIEW_BATCHING: Batching = {
  accepts: (key) => key.startsWith(PREFIX),
  maxCount: MAX_WINDOWS_AT_ONCE,
  downloadAll,
};
