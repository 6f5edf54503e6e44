import { serve } from '../background/thread.js';
import { makeEntries } from './make-entries.js';

serve(makeEntries);
