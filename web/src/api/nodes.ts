import { queryOptions } from "@tanstack/react-query";
import { client, everyPage } from "./client";

export const nodesQuery = queryOptions({
  queryKey: ["nodes"],
  queryFn: () =>
    everyPage((cursor) => client.GET("/api/v1/nodes", { params: { query: { cursor } } })),
  refetchInterval: 5_000,
});
