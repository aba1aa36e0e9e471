CREATE TABLE "notices" (
	"site_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"notice" jsonb NOT NULL,
	CONSTRAINT "notices_site_id_id_pk" PRIMARY KEY("site_id","id")
);
--> statement-breakpoint
ALTER TABLE "notices" ADD CONSTRAINT "notices_site_id_sites_id_fk" FOREIGN KEY ("site_id") REFERENCES "public"."sites"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "notices_unseen" ON "notices" USING btree ("site_id") WHERE notice -> 'seen' is null;--> statement-breakpoint
CREATE INDEX "rounds_amended" ON "rounds" USING btree ("site_id","at_ms") WHERE oversight->'changedSeq' > oversight->'review'->'throughSeq';--> statement-breakpoint
CREATE INDEX "tasks_unfinished" ON "tasks" USING btree ("site_id","first_seq") WHERE finished_at_ms is null;