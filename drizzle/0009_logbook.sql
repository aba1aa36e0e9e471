CREATE TABLE "logbook" (
	"site_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"seq" bigint NOT NULL,
	"entry" jsonb NOT NULL,
	"first_seq" bigint NOT NULL,
	"happened_at_ms" bigint NOT NULL,
	"words" text NOT NULL,
	"authors" text NOT NULL,
	"request_ids" jsonb NOT NULL,
	"archived" boolean NOT NULL,
	CONSTRAINT "logbook_site_id_id_pk" PRIMARY KEY("site_id","id")
);
--> statement-breakpoint
ALTER TABLE "logbook" ADD CONSTRAINT "logbook_site_id_sites_id_fk" FOREIGN KEY ("site_id") REFERENCES "public"."sites"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "logbook_feed" ON "logbook" USING btree ("site_id","seq");--> statement-breakpoint
CREATE UNIQUE INDEX "logbook_by_arrival" ON "logbook" USING btree ("site_id","first_seq");--> statement-breakpoint
CREATE INDEX "logbook_by_time" ON "logbook" USING btree ("site_id","happened_at_ms","first_seq");--> statement-breakpoint
CREATE INDEX "logbook_by_request" ON "logbook" USING gin ("request_ids");--> statement-breakpoint
CREATE INDEX "logbook_working_set" ON "logbook" USING btree ("site_id","seq") WHERE not archived;