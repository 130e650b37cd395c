export interface Result {
  name: string;
  /** What was measured: `separatrix`, or a peer's name in lower case. */
  subject: string;
  unit: string;
  median: number;
  min: number;
  max: number;
}

/** What each `bench/<name>/index.ts` exports as `run`. */
export type Benchmark = () => Promise<Result[]>;

export function percentile(samples: number[], fraction: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const position = (sorted.length - 1) * fraction;
  const below = sorted[Math.floor(position)];
  return below + (sorted[Math.ceil(position)] - below) * (position % 1);
}

export function summarise(name: string, subject: string, unit: string, samples: number[]): Result {
  return {
    name,
    subject,
    unit,
    median: percentile(samples, 0.5),
    min: Math.min(...samples),
    max: Math.max(...samples),
  };
}
