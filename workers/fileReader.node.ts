import { readerFunctions } from '../src/server/readers/readerThread.ts';
import { serve } from '../src/server/threads/inThread.ts';

serve(readerFunctions());
