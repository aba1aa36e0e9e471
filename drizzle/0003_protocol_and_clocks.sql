CREATE TABLE "server_clock" (
	"only" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"steady_at_ms" bigint NOT NULL,
	"read_at_ms" bigint NOT NULL,
	"runs_since_ms" bigint NOT NULL
);
--> statement-breakpoint
ALTER TABLE "devices" ADD COLUMN "clock_jumped_at_ms" bigint;--> statement-breakpoint
ALTER TABLE "devices" ADD COLUMN "protocol" integer DEFAULT 1 NOT NULL;