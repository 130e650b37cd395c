export { averageInterior, foldRows, sweepColumns } from './deltaStar';
export { combineRows, dotRows, multiply } from './products';
export { addRingFlux } from './ringFlux';
