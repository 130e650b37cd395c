import { findTemplate } from '../../model/graphs/catalogue.ts';
import { DataError } from '../errors.ts';

export const cannotExport = (message: string): DataError => new DataError('cannot_export', message);

/** Names a graph as the app and the API do, such as "Plasma current (IP)". */
export const graphName = (key: string): string => `${findTemplate(key)?.name} (${key})`;

const alternatives = new Intl.ListFormat('en-GB', { type: 'disjunction' });

/** Refuses an export for want of one of these graphs. */
export const lacks = (what: string, ...keys: string[]): DataError =>
  cannotExport(
    `A G-EQDSK needs ${what}, which the file does not give for this equilibrium. Map ${alternatives.format(keys.map(graphName))}, or choose another time.`,
  );
