% What MATLAB has and Octave 7 lacks, for the players that use it.
% A stand-in is far slower than the function that it hides, so a player gets only those it needs.

% The player's function and those beside it that it reaches, and the text of them all.
function [names, source] = connect4_sources(name, file)
  names = {name};
  source = connect4_code(file);
  do
    known = numel(names);
    for word = setdiff(regexp(source, '[A-Za-z]\w*', 'match'), names)
      if isfile([word{1} '.m'])
        names{end + 1} = word{1};
        source = [source "\n" connect4_code([word{1} '.m'])];
      end
    end
  until numel(names) == known
end

% A file's text with each statement on one line. Patterns refuse text that is not UTF-8.
function code = connect4_code(file)
  code = fileread(file);
  code(code > 127) = ' ';
  code = regexprep(code, {'(?m)^[ \t]*%[^\n]*', '\.\.\.[^\n]*\n'}, ' ');
end

function connect4_add_what_is_missing(source, own_functions)
  quoted = @(words) ['[''"](?:' words ')[''"]'];
  dimensions = [quoted('all|(?:omit|include)(?:nan|missing)') '|\[\s*\d(?:[\s,]+\d)+\s*\]'];
  placement = quoted('MissingPlacement|ComparisonMethod');
  reducers = {'sum', 'prod', 'any', 'all', 'max', 'min', 'mean', 'median', 'mode', 'std', 'var', ...
    'range'};
  % Each row has names, an argument that Octave would refuse or none, and the stand-in.
  additions = {
    reducers, dimensions, 'connect4_reduce'
    {'sort'}, placement, 'connect4_sort'
    {'sortrows'}, [placement '|[{\[]?\s*' quoted('ascend|descend')], 'connect4_sortrows'
    {'bounds'}, dimensions, 'connect4_bounds'
    {'cumsum', 'cumprod', 'cummax', 'cummin'}, quoted('reverse|forward'), 'connect4_accumulate'
    {'round'}, '\S', 'connect4_round'
    {'maxk', 'mink'}, '', 'connect4_extremes'
    {'randsample'}, '', 'connect4_randsample'
    fieldnames(connect4_formulas())', '', 'connect4_formula'
  };
  for addition = additions'
    [names, argument, stand_in] = addition{:};
    for name = setdiff(names, own_functions)
      if isempty(argument)
        is_needed = ~exist(name{1}) && ~isempty(regexp(source, ['\<' name{1} '\>'], 'once'));
      else
        % The first group skips a nested call whole.
        call = ['\<' name{1} '\s*\((?:[^()\n]|(\((?:[^()\n]++|(?1))*\)))*?,\s*(?i:' argument ')'];
        is_needed = ~isempty(regexp(source, call, 'once'));
      end
      if is_needed
        eval(sprintf(['function varargout = %s(varargin), ' ...
          '[varargout{1:nargout + ~nargout}] = %s(''%s'', varargin{:}); end'], ...
          name{1}, stand_in, name{1}));
      end
    end
  end
end

% Takes 'all' or several dimensions, and the flags for NaN.
function varargout = connect4_reduce(name, x, varargin)
  omit = strcmpi(varargin, 'omitnan') | strcmpi(varargin, 'omitmissing');
  include = strcmpi(varargin, 'includenan') | strcmpi(varargin, 'includemissing');
  rest = varargin(~(omit | include));
  is_extreme = strcmp(name, 'max') || strcmp(name, 'min');
  at = 1 + (is_extreme || strcmp(name, 'std') || strcmp(name, 'var'));
  if is_extreme && numel(rest) == 1 && isempty(rest{1}) && numel(varargin) > 1
    rest = {};
  end

  shape = [];
  if numel(rest) >= at && (strcmpi(rest{at}, 'all') || isnumeric(rest{at}) && numel(rest{at}) > 1)
    if ischar(rest{at})
      rest{at} = 1:ndims(x);
      rest(strcmpi(rest, 'linear')) = [];
    end
    shape = size(x);
    shape(end + 1:builtin('max', rest{at})) = 1;
    kept = 1:numel(shape);
    kept(rest{at}) = [];
    x = reshape(permute(x, [rest{at}(:)', kept]), [], builtin('prod', shape(kept)));
    shape(rest{at}) = 1;
    rest{at} = 1;
  end

  has_dimension = numel(rest) >= at && isnumeric(rest{at});
  dimension = [find(size(x) ~= 1, 1), 1](1);
  if has_dimension
    dimension = rest{at};
  end
  if nnz(omit) && ~is_extreme && nnz(isnan(x))
    if has_dimension
      rest{at} = 1;
    end
    of_slice = @(slice) connect4_of_numbers(name, slice(~isnan(slice))(:), rest);
    varargout = {cellfun(of_slice, num2cell(x, dimension))};
  else
    [varargout{1:nargout}] = builtin(name, x, rest{:});
  end
  if nnz(include) && is_extreme && (isempty(rest) || isempty(rest{1}))
    varargout{1}(builtin('any', isnan(x), dimension)) = NaN;
  elseif nnz(include) && is_extreme
    varargout{1}(isnan(x) | isnan(rest{1})) = NaN;
  end
  if ~isempty(shape) && ~isempty(varargout{1})
    varargout = cellfun(@(result) reshape(result, shape), varargout, 'UniformOutput', false);
  end
end

function result = connect4_of_numbers(name, numbers, rest)
  result = NaN;
  if ~isempty(numbers) || strcmp(name, 'sum') || strcmp(name, 'prod')
    result = builtin(name, numbers, rest{:});
  end
end

% Takes the value of a named option out of a list of arguments.
function [value, rest] = connect4_option(rest, name)
  value = 'auto';
  at = find(strcmpi(rest, name), 1);
  if ~isempty(at)
    value = rest{at + 1};
    rest(at + [0, 1]) = [];
  end
end

function [sorted, order] = connect4_sort(~, x, varargin)
  [placement, rest] = connect4_option(varargin, 'MissingPlacement');
  [method, rest] = connect4_option(rest, 'ComparisonMethod');
  if numel(rest) == numel(varargin) || ~isnumeric(x)
    [sorted, order] = builtin('sort', x, rest{:});
    return;
  end
  dimension = [rest{cellfun('isnumeric', rest)}, find(size(x) ~= 1, 1), 1](1);
  keys = x;
  if strcmpi(method, 'abs')
    keys = abs(x);
  end
  [~, order] = builtin('sort', keys, rest{:});
  sorted = connect4_rearranged(x, order, dimension);
  if ~strcmpi(placement, 'auto')
    % Sorting is stable, so this moves each NaN to its end and keeps the order of the rest.
    [~, moved] = builtin('sort', isnan(sorted) == strcmpi(placement, 'last'), dimension);
    order = connect4_rearranged(order, moved, dimension);
    sorted = connect4_rearranged(x, order, dimension);
  end
end

function x = connect4_rearranged(x, order, dimension)
  places = cell(1, ndims(x));
  [places{:}] = ind2sub(size(x), reshape(1:numel(x), size(x)));
  if dimension <= ndims(x)
    places{dimension} = order;
    x = reshape(x(sub2ind(size(x), places{:})), size(x));
  end
end

function [sorted, order] = connect4_sortrows(~, x, varargin)
  [placement, rest] = connect4_option(varargin, 'MissingPlacement');
  [method, rest] = connect4_option(rest, 'ComparisonMethod');
  if iscell(x) || isempty(rest) && isempty(varargin)
    [sorted, order] = builtin('sortrows', x, rest{:});
    return;
  end
  keys = 1:columns(x);
  if ~isempty(rest) && isnumeric(rest{1})
    [keys, rest] = deal(rest{1}(:)', rest(2:end));
  end
  directions = {'ascend', 'descend'}(1 + (keys < 0));
  if ~isempty(rest)
    directions(:) = cellstr(rest{1});
  end
  order = (1:rows(x))';
  % A stable sort by each key in turn leaves the first key the last word.
  for key = numel(keys):-1:1
    [~, moved] = connect4_sort('sort', x(order, abs(keys(key))), 1, directions{key}, ...
      'MissingPlacement', placement, 'ComparisonMethod', method);
    order = order(moved);
  end
  sorted = x(order, :);
end

function [values, order] = connect4_extremes(name, x, count, dimension)
  if nargin < 4
    dimension = [find(size(x) ~= 1, 1), 1](1);
  end
  direction = {'ascend', 'descend'}{1 + strcmp(name, 'maxk')};
  [values, order] = connect4_sort('sort', x, dimension, direction, 'MissingPlacement', 'last');
  places = repmat({':'}, 1, ndims(x));
  places{dimension} = 1:builtin('min', count, size(x, dimension));
  [values, order] = deal(values(places{:}), order(places{:}));
end

% A single number stands for the numbers from 1 to it, as in MATLAB.
function sample = connect4_randsample(~, population, count, may_repeat, weights)
  if isscalar(population) && isnumeric(population)
    population = (1:population)';
  end
  if nargin == 5
    limits = cumsum(weights(:)');
    picks = 1 + lookup(limits, rand(1, count) * limits(end));
  elseif nargin == 4 && may_repeat
    picks = randi(numel(population), 1, count);
  else
    picks = randperm(numel(population), count);
  end
  sample = population(picks);
end

% Octave's own takes 'all' for a flag about NaN, and answers for each column.
function [least, most] = connect4_bounds(~, x, varargin)
  least = connect4_reduce('min', x, [], varargin{:});
  most = connect4_reduce('max', x, [], varargin{:});
end

function varargout = connect4_accumulate(name, x, varargin)
  is_reversed = strcmpi(varargin, 'reverse');
  rest = varargin(~(is_reversed | strcmpi(varargin, 'forward')));
  if nnz(is_reversed)
    dimension = [rest{cellfun('isnumeric', rest)}, find(size(x) ~= 1, 1), 1](1);
    varargout = {flip(builtin(name, flip(x, dimension), rest{:}), dimension)};
  else
    [varargout{1:nargout}] = builtin(name, x, rest{:});
  end
end

function rounded = connect4_round(~, x, digits, kind)
  if nargin == 2
    rounded = builtin('round', x);
    return;
  end
  if nargin == 4 && strcmpi(kind, 'significant')
    digits = digits - 1 - floor(log10(abs(x) + (x == 0)));
  end
  % A power of ten below 1 is not exact, so it is never multiplied by.
  [up, down] = deal(10 .^ builtin('max', digits, 0), 10 .^ builtin('max', -digits, 0));
  rounded = builtin('round', x .* up ./ down) .* down ./ up;
end

% The functions that take one line each.
function formulas = connect4_formulas()
  formulas.height = @(x) size(x, 1);
  formulas.width = @(x) size(x, 2);
  formulas.anynan = @(x) nnz(isnan(x)) > 0;
  formulas.allfinite = @(x) nnz(~isfinite(x)) == 0;
  formulas.clip = @(x, least, most) merge(x < least, least, merge(x > most, most, x));
  formulas.contains = @(text, part) ~cellfun('isempty', strfind([{}, text], part));
end

function result = connect4_formula(name, varargin)
  result = connect4_formulas().(name)(varargin{:});
end
