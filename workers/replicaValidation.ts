import { expose } from 'comlink';
import { findFaults } from '../src/geometry/replica/validation.ts';

expose(findFaults);
