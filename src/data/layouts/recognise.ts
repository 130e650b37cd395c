import type { Container } from '../containers/container.ts';
import type { Layout } from '../sources/openFile.ts';
import { efitFiles } from './efitFiles/layout.ts';
import { efitPlusPlus } from './efitPlusPlus.ts';
import { fairMast } from './fairMast.ts';
import { freegs } from './freegs.ts';
import { gacode } from './gacode.ts';
import { general } from './general/layout.ts';
import { imasHdf5, imasNetcdf, omas, omasNetcdf } from './imas/layouts.ts';
import { nsfsim } from './nsfsim.ts';
import { separatrix } from './separatrix.ts';
import { tcvX21Equilibrium, tcvX21Profiles } from './tcvX21.ts';
import { torax } from './torax.ts';

/** The first layout that matches a file is taken. */
const LAYOUTS = [
  separatrix,
  nsfsim,
  efitFiles,
  gacode,
  imasHdf5,
  imasNetcdf,
  omas,
  omasNetcdf,
  torax,
  freegs,
  efitPlusPlus,
  fairMast,
  tcvX21Equilibrium,
  tcvX21Profiles,
];

export function recogniseLayout(container: Container): Layout {
  return LAYOUTS.find((layout) => layout.matches(container)) ?? general;
}
