import { Hdf5File } from '../hdf5/file.ts';
import { DataFile } from '../sources/dataFile.ts';
import { efitPlusPlus } from './efit.ts';
import { freegs } from './freegs.ts';
import { general } from './general/layout.ts';
import { imasHdf5, imasNetcdf, omas } from './imas/layouts.ts';
import { nsfsim } from './nsfsim.ts';
import { separatrix } from './separatrix.ts';
import { tcvX21Equilibrium, tcvX21Profiles } from './tcvX21.ts';
import { torax } from './torax.ts';

const layouts = [
  separatrix,
  nsfsim,
  imasHdf5,
  imasNetcdf,
  omas,
  torax,
  freegs,
  efitPlusPlus,
  tcvX21Equilibrium,
  tcvX21Profiles,
];

export function openDataFile(localPath: string): DataFile {
  const file = new Hdf5File(localPath);
  try {
    return new DataFile(file, layouts.find((layout) => layout.matches(file)) ?? general);
  } catch (error) {
    file.close();
    throw error;
  }
}
