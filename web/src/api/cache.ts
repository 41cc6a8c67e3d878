import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";
import { hasStatus } from "./problem";
import { sessionQuery } from "./session";

function checkSession(error: Error) {
  if (hasStatus(error, 401) && cache.getQueryData(sessionQuery.queryKey)) {
    void cache.invalidateQueries({ queryKey: sessionQuery.queryKey });
  }
}

export const cache: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: checkSession }),
  mutationCache: new MutationCache({
    onError: checkSession,
    onSuccess: () => void cache.invalidateQueries(),
  }),
  defaultOptions: {
    // A node on this machine answers even while the browser believes that it is offline.
    queries: { networkMode: "always", retry: false },
    mutations: { networkMode: "always" },
  },
});
