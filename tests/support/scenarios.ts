import { setTimeout } from 'node:timers/promises';
import { succeed } from './serverClient.ts';

/** A heated DIII-D flat top with few steps, which is designed and run in about a second. */
export const shortScenario = (changes = {}) => ({
  schema: 'scenario/1',
  twin: 'd3d2024',
  b_tor: 2,
  settings: { time_step: 0.02 },
  points: [
    {
      time: 0,
      ip: 1e6,
      ne_avg: 3e19,
      p_electrons: 0,
      shape: {
        r: 1.68,
        z: -0.05,
        a: 0.58,
        kappa: 1.7,
        delta_upper: 0.3,
        delta_lower: 0.5,
        x_points: 'lower',
      },
    },
    { time: 0.1, p_electrons: 2e6 },
    { time: 0.3 },
  ],
  ...changes,
});

export const addScenario = (account, content = shortScenario(), name = 'Short') =>
  succeed(account.post(`${account.workspace}/scenarios/`, { name, content }));

export const startSweep = async (account, body) =>
  (await succeed(account.post(`${account.workspace}/sweeps/`, body))).id;

const hasEnded = ({ counts }) => counts.queued + counts.running === 0;

export async function waitForSweep(account, id, isReady = hasEnded) {
  for (;;) {
    const sweep = await succeed(account.get(`${account.workspace}/sweeps/${id}/`));
    if (isReady(sweep)) return sweep;
    await setTimeout(50);
  }
}
