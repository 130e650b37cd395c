import { hdf5File } from './hdf5.ts';

/**
 * Writes a plasma current that is too long to be drawn whole. It has uneven times, a fast
 * oscillation, a gap and a spike of one sample. In numpy it is:
 *
 *   i = np.arange(samples); t = (i / samples) ** 2; y = 1e6 * t + 2e5 * np.sin(0.7 * i)
 *   y[500_000:530_000] = np.nan; y[777_777] = 5e6; y += offset
 */
export function unevenTraceFile(samples = 1_200_000, offset = 0): string {
  const time = new Float64Array(samples).map((_, i) => (i / samples) ** 2);
  const ip = time.map((t, i) => 1e6 * t + 2e5 * Math.sin(0.7 * i) + offset);
  ip.fill(NaN, 500_000, 530_000);
  ip[777_777] = 5e6 + offset;
  return hdf5File({
    time: { data: time, units: 's' },
    ip: { data: ip, units: 'A', scales: ['time'] },
  });
}
