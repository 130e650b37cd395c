/** These filters are built in (deflate to scale-offset), or are among the plugins. */
const KNOWN_FILTERS = new Set([
  1, 2, 3, 4, 5, 6, 307, 32_000, 32_001, 32_004, 32_008, 32_013, 32_015, 32_019, 32_022, 32_023,
  32_026,
]);

/** The seventh setting of the Blosc filter names its compressor, and this build lacks Snappy. */
const BLOSC = 32_001;
const SNAPPY = 3;

interface Filter {
  id: number;
  name: string;
  cd_values: number[];
}

function missingFilter(filters: Filter[]): string | undefined {
  if (filters.some(({ id, cd_values }) => id === BLOSC && cd_values[6] === SNAPPY)) {
    return `${BLOSC} (Blosc with Snappy)`;
  }
  const missing = filters.find(({ id }) => !KNOWN_FILTERS.has(id));
  return missing && `${missing.id}${missing.name && ` (${missing.name})`}`;
}

/** Tells the user why a dataset with these compression filters could not be unpacked. */
export function whyFilterFailed(filters: Filter[]): string {
  const missing = missingFilter(filters);
  return missing
    ? `it needs the compression filter ${missing}, which is not available; save it with gzip`
    : `its compressed data is damaged (filter ${filters.map(({ name, id }) => name || id).join(', ')})`;
}
