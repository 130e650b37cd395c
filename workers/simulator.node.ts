import { simulatorFunctions } from '../src/server/simulations/simulatorThread.ts';
import { serve } from '../src/server/threads/inThread.ts';

serve(simulatorFunctions());
