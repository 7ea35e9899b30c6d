// Samples the calls that functions receive, as scripts that start from a snapshot.
#pragma once

#include "statics.hpp"

namespace codeferry {

// A call is judged when its function is next called. It is kept if it was among the first, or found a new branch.
class Snapshots : public Listener {
public:
    // With no `ids`, it listens to all functions.
    Snapshots(const Json& ids, int tried, int first) : tried(tried), first(first), samples(measures->sites.size()) {
        for (std::size_t index = 0; index < samples.size(); ++index) {
            for (const Function* function : measures->sites[index].functions) {
                auto is_named = [&](const Json& id) { return id.text == function->id; };
                samples[index].is_wanted |= ids.is_null() || std::ranges::any_of(ids.items, is_named);
            }
        }
    }

    // Past its allowance, a function gets a snapshot each time its calls double.
    bool wants(Site& site) override {
        Sample& sample = sample_of(site);
        if (!sample.is_wanted) return false;
        judge(site);
        return std::has_single_bit(++sample.calls) || sample.calls <= tried;
    }

    void hear(Site& site, Ref self, std::span<const Ref> arguments) override try {
        auto fits = [&](const Function* function) {
            auto is_same = [](const Type* type, Ref argument) { return *type->info == *argument.type->info; };
            return function->call.thunk && std::ranges::equal(function->types, arguments, is_same) &&
                (!self.at || (function->self && *function->self->info == *self.type->info));
        };
        auto found = std::ranges::find_if(site.functions, fits);
        if (found == site.functions.end()) return;
        const Function& function = **found;
        Encoder encoder(Purpose::snapshot, 2'000);
        Json changed = Statics::encoded(statics.changed(), encoder), receiver = encoder.value(self, Shape()),
             given = Json::array();
        if (receiver.is("token")) return;
        for (std::size_t index = 0; index < arguments.size(); ++index) {
            const Shape& shape = function.parameters.at(index);
            given.add(is_cell(function, index) ? encoder.cell(arguments[index], shape)
                                               : encoder.value(arguments[index], shape));
        }
        Json step = Json::object()
                        .with("function", function.id)
                        .with("receiver", std::move(receiver))
                        .with("arguments", std::move(given));
        sample_of(site).function = &function;
        sample_of(site).latest = Json::object()
                                     .with("steps", Json::array().and_item(std::move(step)))
                                     .with("statics", std::move(changed))
                                     .written();
    } catch (const TooLarge&) {
    }

    // The scripts that were kept since this was last asked. What follows is likely to bring other values.
    Json harvest() {
        for (Site& site : measures->sites) judge(site);
        for (Sample& sample : samples) sample.calls = 0;
        return std::exchange(kept, Json::object());
    }

private:
    struct Sample {
        bool is_wanted = false;
        unsigned calls = 0;
        int discoveries = 0;
        const Function* function = nullptr;
        std::string latest;
    };

    unsigned tried, first;
    std::vector<Sample> samples;
    std::set<std::size_t> seen;
    Json kept = Json::object();  // scripts by function

    Sample& sample_of(const Site& site) { return samples[&site - measures->sites.data()]; }

    void judge(const Site& site) {
        Running runtime(false);
        Sample& sample = sample_of(site);
        std::string script = std::exchange(sample.latest, "");
        bool is_novel = std::exchange(sample.discoveries, site.discoveries) != site.discoveries;
        bool is_early = sample.calls <= first || std::has_single_bit(sample.calls);
        if (script.empty() || !(is_novel || is_early) || !seen.insert(std::hash<std::string>()(script)).second) return;
        std::size_t index = std::ranges::find(kept.keys, sample.function->id) - kept.keys.begin();
        if (index == kept.keys.size()) kept.set(sample.function->id, Json::array());
        kept.items[index].add(Json::literal(script));
    }
};

}  // namespace codeferry
