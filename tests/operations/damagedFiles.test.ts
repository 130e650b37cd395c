/** Damaged copies of generated files, for a server that may use 2 GiB. SEED and ROUNDS widen the search. */
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { startCappedServer } from '../support/cappedServer.ts';
import { newStoreSettings } from '../support/clusterSettings.ts';
import { register, succeed, type Answer } from '../support/serverClient.ts';

const options = {
  seed: Number(process.env.SEED ?? 1),
  numRuns: Number(process.env.ROUNDS ?? 25),
  endOnFailure: true,
};

function expectNoFault({ status, body }: Answer): void {
  expect(status, JSON.stringify(body).slice(0, 200)).toBeLessThan(500);
  if (status >= 400) expect(body.errors[0].detail).toMatch(/\w/);
}

test(
  'a damaged file is read or refused, and the readers live on',
  { timeout: 600_000 },
  async () => {
    const server = await startCappedServer(await newStoreSettings());
    onTestFinished(() => server.stop());
    const account = await register(server.url);
    // `dischargeFile` on a 5 × 5 grid. It is stored because HDF5 writes the time into a file.
    const whole = readFileSync(new URL('discharge.h5', import.meta.url));
    const graph = (id: string, key: string) =>
      account.get(`${account.workspace}/files/${id}/graphs/${key}/`);
    const sound = await account.upload(whole);
    const expected = await succeed(graph(sound.id, 'IP'));

    // Most of a small file is padding, and damage there tests nothing.
    const used = [...whole.keys()].filter((index) => whole[index] !== 0);
    const damage = fc.tuple(
      fc.noBias(fc.nat(used.length - 1)),
      fc.uint8Array({ minLength: 1, maxLength: 8 }),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(damage, { minLength: 1, maxLength: 8 }), async (changes) => {
        const bytes = Buffer.from(whole);
        for (const [place, noise] of changes) Buffer.from(noise).copy(bytes, used[place]);
        const upload = await account.tryUpload(bytes);
        expectNoFault(upload);
        if (upload.status === 201) {
          expectNoFault(await account.get(`${account.workspace}/files/${upload.body.id}/sources/`));
          for (const key of upload.body.graphs) expectNoFault(await graph(upload.body.id, key));
        }
        expect(await succeed(graph(sound.id, 'IP'))).toEqual(expected);
      }),
      options,
    );
  },
);
