import { queryOptions } from "@tanstack/react-query";
import { answer, client } from "./client";
import { hasStatus } from "./problem";

/** Who is signed in, or null. */
export const sessionQuery = queryOptions({
  queryKey: ["session"],
  queryFn: () =>
    answer(client.GET("/api/v1/session")).catch((error) => {
      if (hasStatus(error, 401)) return null;
      throw error;
    }),
});

export function signIn(body: { username: string; password: string }) {
  return answer(client.POST("/api/v1/session", { body }));
}

export function signOut() {
  return answer(client.DELETE("/api/v1/session"));
}
