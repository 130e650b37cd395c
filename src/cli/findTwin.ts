import { BUILT_IN_TWINS, type RunnableTwin } from '../server/simulations/twins.ts';

/** The twin that a command's argument names. */
export async function twinNamed(argument: string): Promise<RunnableTwin> {
  const twin = BUILT_IN_TWINS.find(({ key }) => key === argument);
  if (twin) return twin;
  throw new Error(
    `There is no twin "${argument}". The twins are ${BUILT_IN_TWINS.map(({ key }) => key).join(', ')}.`,
  );
}
