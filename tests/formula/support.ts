import { formulaId } from '../../src/model/formula/address.ts';
import { succeed } from '../support/server.ts';
import { detailOf, sharedWorkspace } from '../data/support.ts';

/** Starts a server, and gives its files the calls that compute a formula. */
export function formulaWorkspace() {
  const workspace = sharedWorkspace();
  const withFormulas = (file: { id: string; path: string }) => {
    const get = (formula: string, rest: string) =>
      workspace.account.get(`${file.path}/graphs/${formulaId(formula)}/${rest}`);
    return {
      compute: (formula: string, query = '') => succeed(get(formula, `?${query}`)),
      refusal: async (formula: string) => detailOf(await get(formula, '')),
    };
  };
  async function upload(content: Parameters<typeof workspace.upload>[0]) {
    const file = await workspace.upload(content);
    return { ...file, ...withFormulas(file) };
  }
  return { workspace, upload, withFormulas };
}

/** Makes the datasets of a trace that has its own times. */
export const trace = (name: string, units: string, times, data) => ({
  [`${name}_time`]: { data: times, units: 's' },
  [name]: { data, units, scales: [`${name}_time`] },
});
