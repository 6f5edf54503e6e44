import { serve } from '../platform/thread.js';
import { makeEntries } from './make-entries.js';

serve(makeEntries);
