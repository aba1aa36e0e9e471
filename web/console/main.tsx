import '../api/no-eval.ts';
import { mount } from '../ui/mount.ts';
import './shell/shell.css';
import { QueryCache, QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { Router } from 'wouter';
import { getSession } from '../../shared/access/api.ts';
import { Problem } from '../../shared/api/problems.ts';
import { startWords } from '../ui/words.ts';
import { App } from './shell/app.tsx';

const client: QueryClient = new QueryClient({
  queryCache: new QueryCache({
    onError(error, { queryKey: [path] }) {
      const sessionEnded =
        error instanceof Problem && error.code === 'signed_out' && path !== getSession.path;
      if (sessionEnded) client.invalidateQueries({ queryKey: [getSession.path] });
    },
  }),
  // Pages poll, which is retry enough. A call is never paused as "offline": it fails and says so.
  defaultOptions: {
    queries: { retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

mount(
  <QueryClientProvider client={client}>
    <Router base="/console">
      <App />
    </Router>
  </QueryClientProvider>,
  startWords(),
);
