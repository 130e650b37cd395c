import { decode } from 'cbor-x/decode';
import type { ArraysQuery } from '../../model/graphs/arrays.ts';
import { Refusal, type Download } from './loader.ts';

/** The address of one graph of one file in the API. */
export interface GraphAddress {
  /** The URL ends with a slash. */
  url: string;
  /** The version changes when the file's mapping does. */
  version: string;
}

export function arraysUrl({ url, version }: GraphAddress, query: ArraysQuery): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return `${url}arrays/?${new URLSearchParams([...given, ['v', version]]).toString()}`;
}

export function extentUrl({ url, version }: GraphAddress): string {
  return `${url}extent/?${new URLSearchParams({ v: version }).toString()}`;
}

export const isRefusal = (status: number): boolean => status < 500 && status !== 429;

export async function failureOf(response: Response): Promise<Error> {
  const body = await response.json().catch(() => undefined);
  const message = body?.errors?.[0]?.detail ?? `The server answered ${response.status}.`;
  return isRefusal(response.status) ? new Refusal(message) : new Error(message);
}

export async function download(url: string): Promise<Download> {
  const response = await fetch(url);
  const type = response.headers.get('content-type') ?? '';
  if (type.startsWith('application/cbor')) {
    const bytes = new Uint8Array(await response.arrayBuffer());
    return { value: decode(bytes), bytes: bytes.length };
  }
  if (!response.ok || !type.startsWith('application/json')) throw await failureOf(response);
  const text = await response.text();
  return { value: JSON.parse(text), bytes: text.length };
}
