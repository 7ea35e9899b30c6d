package codeferry.driver.recording;

import codeferry.driver.build.Catalogue.Function;
import codeferry.wire.JsonObject;
import java.util.List;

/** Spells `records.cases.Script` and `Step`. */
final class Scripts {
    private Scripts() {}

    static JsonObject of(List<JsonObject> steps, JsonObject statics) {
        return new JsonObject().with("steps", steps).with("statics", statics);
    }

    static JsonObject step(Function function, Object receiver, List<Object> arguments) {
        return new JsonObject().with("function", function.id()).with("receiver", receiver).with("arguments", arguments);
    }
}
