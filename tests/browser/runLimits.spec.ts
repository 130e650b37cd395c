import { expect, expectAccessible, test } from '../support/browser.ts';
import { succeed } from '../support/serverClient.ts';
import { presetPayload, startRun, waitFor } from '../support/simulations.ts';
import { enter } from '../support/typing.ts';
import { button } from '../support/wizardPage.ts';

test('a disruption is flagged, and a new run starts from a step before it', async ({
  page,
  account,
  open,
}) => {
  const payload = await presetPayload(account, { steps_num: 30, ip_fixed_steps: 30 });
  const [start] = payload.input.steps;
  payload.input.steps = [
    { ...start, bt_evolution: 0.5 },
    { step: 29, bt_evolution: 0.1 },
  ];
  const { id } = await waitFor(account, await startRun(account, payload));
  await open('/simulations');
  await expect(page.getByRole('row', { name: /Run 1/ })).toContainText(
    /Disrupted.*q limit at \d.*Disruption at \d/,
  );
  await button(page, 'Run 1').click();
  await expect(page.getByRole('dialog')).toContainText(
    /The plasma disrupts at.*Limits reached.*crosses the q limit at/s,
  );
  await expectAccessible(page);

  await enter(page.getByLabel(/^Step to start from/), '5');
  await button(page, 'Start from this step').click();
  await expect(page.getByText('This run starts from step 5 of Run 1')).toBeVisible();
  await enter(page.getByLabel(/^Number of steps/), '10');
  await button(page, 'Next').click();
  await button(page, 'Start').click();
  await expect(page.getByRole('row', { name: /Run 2/ })).toContainText('Success');
  const [second] = (await succeed(account.get(`${account.workspace}/simulations/`))).results;
  expect(second.start_from).toMatchObject({ simulation_id: id, step: 5 });
});
