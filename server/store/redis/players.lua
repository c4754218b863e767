-- What is kept about each player. `kept` holds the bounds, which server/store/__init__.py explains.

local LEADERS = 'hangman:leaders' -- an identity to a row
local RANKING = 'hangman:ranking' -- the identities, best first
local RESULTS = 'hangman:results:' -- and an identity: a list
local DAILY_RUNS = 'hangman:attempts:' -- and an identity: 'DATE PACK' to 'MOVES BODY'
local REGULARS = 'hangman:players' -- identities, longest unseen first
local NEWCOMERS = 'hangman:newcomers' -- identities, by the time of their first word

local function has_won_since(player, at)
  for _, body in ipairs(redis.call('LRANGE', RESULTS .. player, 0, -1)) do
    local is_readable, result = pcall(cjson.decode, body)
    if is_readable and result.won and (result.at or 0) > at then
      return true
    end
  end
end

local function row_after(result, earlier)
  local stored = redis.call('HGET', LEADERS, result.key)
  local row = earlier or stored and cjson.decode(stored)
  row = row or { score = 0, played = 0, wins = 0, streak = 0, best_streak = 0 }
  row.name = result.name
  row.score = row.score + result.points
  row.played = row.played + 1
  row.wins = row.wins + (result.won and 1 or 0)
  if not (result.left_at and has_won_since(result.key, result.left_at)) then
    row.streak = result.won and row.streak + 1 or 0
  end
  row.best_streak = math.max(row.best_streak, row.streak)
  return row
end

local function remove_row(player)
  redis.call('DEL', RESULTS .. player)
  redis.call('ZREM', RANKING, player)
  return redis.call('HDEL', LEADERS, player)
end

-- Forgets the first of them who is no leader.
local function forget_one(players, kept)
  for _, player in ipairs(players) do
    if (redis.call('ZRANK', RANKING, player) or kept.leaders) >= kept.leaders then
      remove_row(player)
      redis.call('DEL', DAILY_RUNS .. player)
      redis.call('ZREM', REGULARS, player)
      redis.call('ZREM', NEWCOMERS, player)
      return true
    end
  end
end

local function queue_regular(player, kept)
  redis.call('ZADD', REGULARS, last_score(REGULARS) + 1, player)
  -- Up to two go, so that a store from before the bound shrinks to it.
  for _ = 1, math.min(2, redis.call('ZCARD', REGULARS) - kept.players) do
    forget_one(redis.call('ZRANGE', REGULARS, 0, kept.leaders), kept)
  end
end

local function queue_newcomer(player, now, kept)
  redis.call('ZADD', NEWCOMERS, math.max(now, last_score(NEWCOMERS) + 1), player)
  if redis.call('ZCARD', NEWCOMERS) > kept.players then
    local oldest = redis.call('ZRANGE', NEWCOMERS, '-inf', now - kept.safe_ms, 'BYSCORE', 'LIMIT', 0, kept.leaders + 1)
    if not forget_one(oldest, kept) then
      forget_one(redis.call('ZRANGE', NEWCOMERS, kept.newest, kept.newest + kept.leaders, 'REV'), kept)
    end
  end
end

local function mark_as_seen(player, now, kept)
  local since = redis.call('ZSCORE', NEWCOMERS, player)
  if redis.call('ZSCORE', REGULARS, player) or (since and now - since >= kept.regular_after_ms) then
    redis.call('ZREM', NEWCOMERS, player)
    queue_regular(player, kept)
  elseif not since then
    queue_newcomer(player, now, kept)
  end
end

local function add_result(result, row, now, kept)
  redis.call('HSET', LEADERS, result.key, cjson.encode(row))
  redis.call('ZADD', RANKING, -row.score, result.key)
  append(RESULTS .. result.key, result.body, kept.results)
  -- A late result does not mean that its player has come back.
  mark_as_seen(result.key, result.left_at and 0 or now, kept)
end

local function is_outdated(run)
  local stored = redis.call('HGET', DAILY_RUNS .. run.key, run.day)
  return stored and tonumber(string.match(stored, '^%d+')) >= run.moves
end

local function keep_daily_run(run, now, kept)
  local key = DAILY_RUNS .. run.key
  redis.call('HSET', key, run.day, run.moves .. ' ' .. run.body)
  if redis.call('HLEN', key) > kept.daily_runs then
    local days = redis.call('HKEYS', key)
    table.sort(days)
    redis.call('HDEL', key, days[1])
  end
  mark_as_seen(run.key, now, kept)
end

function calls.leaders(most, player)
  local best = redis.call('ZRANGE', RANKING, 0, most - 1)
  local rows = #best > 0 and redis.call('HMGET', LEADERS, unpack(best)) or {}
  local own = redis.call('HGET', LEADERS, player) or 'null'
  local above = redis.call('ZRANK', RANKING, player)
  local rank = above and ',"rank":' .. (above + 1) or ''
  return '{"rows":[' .. table.concat(rows, ',') .. '],"you":' .. own .. rank .. '}'
end

function calls.results(player)
  return redis.call('LRANGE', RESULTS .. player, 0, -1)
end

function calls.daily_runs(player)
  return table.concat(redis.call('HVALS', DAILY_RUNS .. player), '\n')
end

function calls.some_rows(cursor)
  return redis.call('HSCAN', LEADERS, cursor, 'COUNT', 500)
end

function calls.remove_row(player)
  return remove_row(player)
end
